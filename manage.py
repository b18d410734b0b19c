#!/usr/bin/env python
"""The same program as `scholarweb`."""

from scholarweb.cli import main

if __name__ == "__main__":
    main()
