"""The addresses. A screen is sent as named regions of HTML, which the page puts in their places."""

from gradecli.review.routes.bank import bank_routes
from gradecli.review.routes.finish import finish_routes
from gradecli.review.routes.work import work_routes

__all__ = ["bank_routes", "finish_routes", "work_routes"]
