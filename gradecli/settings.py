"""The public address of `Settings`."""

from gradecli.core.settings import Settings

__all__ = ["Settings"]
