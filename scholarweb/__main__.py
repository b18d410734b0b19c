import sys
from pathlib import Path

if __name__ == "__main__":
    # `-m` imports from the working folder first, where an `apps` would shadow ours.
    if not sys.flags.safe_path:
        sys.path[0] = str(Path(__file__).parents[1])

    from scholarweb.cli import main

    main()
