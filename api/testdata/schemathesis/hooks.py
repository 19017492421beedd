"""Points most valid cases at data that exists, so that they pass the existence checks and reach the business rules."""

import itertools
import json
import os
from typing import Any

import schemathesis

KNOWN_IDS: dict[str, str] = json.loads(os.environ["KNOWN_IDS"])
case_counter = itertools.count()


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, Any]) -> None:
    case_index = next(case_counter)
    if case_index % 4 == 0 or case.meta is None or not case.meta.generation.mode.is_positive:
        return
    if "Idempotency-Key" in case.headers:
        case.headers["Idempotency-Key"] = f"key {case_index}"
    for name in ("Consistency-Token", "If-Match"):
        case.headers.pop(name, None)
    case.query.pop("cursor", None)
    if case.method == "DELETE":
        return  # later cases need the existing data
    if "userId" in case.path_parameters:
        case.path_parameters["userId"] = "ann"
    if "topic" in case.path_parameters:
        case.path_parameters["topic"] = "wardrobe"
    collection = case.path.partition("/{id}")[0].rpartition("/")[2]
    if collection in KNOWN_IDS:
        case.path_parameters["id"] = KNOWN_IDS[collection]
    if isinstance(case.body, dict):
        existing_values = {"itemIds": [KNOWN_IDS["items"]], "wearId": KNOWN_IDS["wears"], "occasion": "office", "type": "coat", "timeZone": "Asia/Kathmandu"}
        case.body = {name: existing_values.get(name, value) for name, value in case.body.items()}
