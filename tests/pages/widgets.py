"""What a browser holds for each kind of Streamlit widget, and how it reports that."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from streamlit.proto.WidgetStates_pb2 import WidgetState


class Part(NamedTuple):
    """An element or a block of the page. A dialog's parts have a `fragment`, which reruns alone."""

    kind: str
    proto: Any
    fragment: str


def options_of(proto):
    return [getattr(each, "content", each) for each in proto.options]


def field(name):
    return lambda proto: getattr(proto, name) if proto.HasField(name) else None


def chosen(proto):
    return [options_of(proto)[place] for place in proto.default]


class Kind(NamedTuple):
    reported_as: str
    first: Callable = lambda _: None  # the value that it starts with
    given: Callable = lambda proto: proto.value  # one that the server has set since
    encode: Callable = lambda value: value


def listed(values):
    return {"data": values}


KINDS = {
    "button": Kind("trigger_value"),
    "checkbox": Kind("bool_value", lambda proto: proto.default),
    "expandable": Kind("bool_value"),
    "popover": Kind("bool_value"),
    "tab_container": Kind("string_value"),
    "number_input": Kind("double_value", field("default"), field("value")),
    "text_input": Kind("string_value", field("default"), field("value")),
    "text_area": Kind("string_value", field("default"), field("value")),
    "selectbox": Kind(
        "string_value",
        lambda proto: proto.options[proto.default] if proto.HasField("default") else None,
        field("raw_value"),
    ),
    "button_group": Kind("string_array_value", chosen, lambda proto: list(proto.raw_values), listed),
    "multiselect": Kind("string_array_value", chosen, lambda proto: list(proto.raw_values), listed),
    "dataframe": Kind("string_value", encode=json.dumps),
    "file_uploader": Kind("file_uploader_state_value", encode=lambda files: {"uploaded_file_info": files}),
}


def state_of(part, value):
    kind = KINDS[part.kind]
    return WidgetState(id=part.proto.id, **({} if value is None else {kind.reported_as: kind.encode(value)}))


def value_shown(part, values):
    """`values` are those that the page's widgets had before this one was drawn, by id."""
    kind = KINDS[part.kind]
    if getattr(part.proto, "set_value", False):
        return kind.given(part.proto)
    return values.get(part.proto.id, kind.first(part.proto))
