"""The review application."""

from reqloom.web.server import ReviewServer, review

__all__ = ["ReviewServer", "review"]
