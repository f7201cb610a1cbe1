"""The OpenAPI description, made from the designer's table of routes."""

import inspect
from functools import cache
from importlib.metadata import version
from typing import Any, get_args

from pydantic import ConfigDict, TypeAdapter

from roomwright.designer.arguments import Within
from roomwright.designer.messages import Answer
from roomwright.designer.models import Refusal
from roomwright.designer.routes import ROUTES, Route

_Schema = dict[str, Any]
_ANY_FILE: _Schema = {"application/octet-stream": {}}


@cache
def describe() -> _Schema:
    """Every route, with the shapes of its request and its answer."""
    models: _Schema = {}
    paths: _Schema = {}
    for route in ROUTES:
        paths.setdefault(f"/api/{route.path}", {})[route.method.lower()] = _operation(route, models)
    summary = "The API behind the designer page."
    return {
        "openapi": "3.1.0",
        "info": {"title": "Roomwright", "summary": summary, "version": version("roomwright")},
        "paths": paths,
        "components": {"schemas": dict(sorted(models.items()))},
    }


def _operation(route: Route, models: _Schema) -> _Schema:
    def content(shape: Any) -> _Schema:
        if shape in (bytes, Answer):
            return {"content": _ANY_FILE}
        shape = next((part for part in get_args(shape) if Answer in get_args(shape)), shape)
        return {"content": {"application/json": {"schema": _schema(shape, models)}}}

    result = inspect.signature(route.function).return_annotation
    operation: _Schema = {
        "operationId": route.function.__name__,
        "description": inspect.getdoc(route.function),
        "parameters": [],
        "responses": {
            str(route.status): {"description": "Done.", **(content(result) if result else {})},
            "4XX": {"description": "Refused, with the reason.", **content(Refusal)},
        },
    }
    for parameter, part in route.parameters():
        if part == "body":
            operation["requestBody"] = {"required": True, **content(parameter.annotation)}
        else:
            operation["parameters"].append(_parameter(parameter, part, models))
    return operation


def _parameter(parameter: inspect.Parameter, part: str, models: _Schema) -> _Schema:
    described = {
        "name": parameter.name.replace("_", "-") if part == "header" else parameter.name,
        "in": part,
        "required": parameter.default is parameter.empty,
        "schema": _schema(parameter.annotation, models),
    }
    for mark in getattr(parameter.annotation, "__metadata__", ()):
        is_bound = isinstance(mark, Within)
        described["description"] = f"From {mark.least} to {mark.most}." if is_bound else mark
    return described


def _schema(shape: Any, models: _Schema) -> _Schema:
    # Within a list, a model takes the adapter's configuration and is given by reference.
    config = ConfigDict(extra="forbid", use_attribute_docstrings=True)
    whole = TypeAdapter(list[shape], config=config).json_schema(
        ref_template="#/components/schemas/{model}"
    )
    models |= whole.get("$defs", {})
    return dict(whole["items"])
