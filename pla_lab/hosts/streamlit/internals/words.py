"""The English that Streamlit and Plotly put on a page, letter for letter, so that it can be translated."""

from typing import Any

from pla_core.messages import Message
from pla_lab.text.i18n import template

STREAMLIT = (
    Message("Skip to main content"),
    Message("Main menu"),
    Message("Theme"),
    Message("System"),
    Message("Light"),
    Message("Dark"),
    Message("Sidebar"),
    Message("Expand sidebar"),
    Message("Collapse sidebar"),
    Message("Help for {label}"),
    Message("Open"),
    Message("Close"),
    Message("Increment"),
    Message("Decrement"),
    Message("Clear value"),
    Message("Clear all"),
    Message("Selected values"),
    Message("Remove {name}"),
    Message("No results"),
    Message("1 option available."),
    Message("{count} options available."),
    Message("Select all"),
    Message("Select {count} matches"),
    Message("You can only select up to {count} options. Remove an option first."),
    Message("Upload"),
    Message("file upload"),
    Message("Add files"),
    Message("Drag and drop a file here"),
    Message("Drag and drop files here"),
    Message("File must be {size} or smaller."),
    Message("Only one file is allowed."),
    Message("Copy to clipboard"),
    Message("Copied"),
    Message("Add row"),
    Message("Delete row(s)"),
    Message("Clear selection"),
    Message("Fullscreen"),
    Message("Close fullscreen"),
    Message("Scroll tabs left"),
    Message("Scroll tabs right"),
    Message("Connecting"),
    Message("Connecting to Streamlit server"),
    Message("Connection error"),
    Message("Streamlit server is not responding. Are you connected to the internet?"),
    Message(
        "Is Streamlit still running? If you accidentally stopped Streamlit, just restart it in your terminal:"
    ),
)
PLOTLY = (
    Message("Download plot as a PNG"),
    Message("Reset axes"),
    Message("Preparing image - this may take a few seconds"),
    Message("Image download succeeded"),
    Message("Sorry, there was a problem downloading your image!"),
)


def translations(texts: tuple[Message, ...]) -> dict[str, str]:
    return {each.template: own for each in texts if (own := template(each.template)) != each.template}


def plotly_locale(code: str) -> dict[str, Any]:
    """The part of a chart's configuration that sets its language."""
    return {"locale": code, "locales": {code: {"dictionary": translations(PLOTLY)}}}
