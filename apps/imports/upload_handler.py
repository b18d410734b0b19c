from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.core.files.uploadhandler import MemoryFileUploadHandler

from apps.imports import limits


class SizeCheckingUploadHandler(MemoryFileUploadHandler):
    """Refuses an upload by its declared size, before any of it is stored."""

    def handle_raw_input(self, *args: Any, **options: Any) -> None:
        _, _, content_length, *_ = args
        if content_length > limits.LARGEST_UPLOAD:
            raise RequestDataTooBig(limits.TOO_LARGE)
        super().handle_raw_input(*args, **options)
