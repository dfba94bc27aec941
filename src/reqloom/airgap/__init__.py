"""One file that installs Reqloom, its tools and its model on a machine with no network."""

from reqloom.airgap.pack import Bundle, check_request, write_bundle

__all__ = ["Bundle", "check_request", "write_bundle"]
