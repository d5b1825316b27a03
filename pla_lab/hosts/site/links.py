"""Links to a site. They have the app's form, so that either opens the other's."""


def site_link(site: str, page: str, query: str) -> str:
    """A static host has a folder for each page but the first."""
    folder = "" if page == "Playground" else f"{page}/"
    return f"{site.removesuffix('index.html').rstrip('/')}/{folder}?{query}"
