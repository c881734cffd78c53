"""The public address of `read_report`."""

from gradecli.store.report import read_report

__all__ = ["read_report"]
