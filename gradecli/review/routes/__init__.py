"""The addresses. A screen is sent as named regions of HTML, which the page puts in their places."""
