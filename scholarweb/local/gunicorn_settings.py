"""gunicorn's settings, for `up` and for the container image."""

import os

worker_class = "gthread"  # a slow upload or a polling page occupies one thread, not a process
workers = max(2, min(os.cpu_count() or 1, 4))
threads = 8
timeout = 600
preload_app = True
limit_request_line = 8190  # a link carries the whole scope
control_socket_disable = True  # it would be shared by every gunicorn that the user runs
