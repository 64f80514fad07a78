"""Carries out requests of Qdrant's REST API, one on each line, in the official client's local mode.

Each body must fit the client's model of that request, which admits no unknown member.
"""

import json
import sys
import warnings

from pydantic import TypeAdapter, ValidationError
from qdrant_client import QdrantClient, models

warnings.simplefilter("ignore")  # that local mode is always exact, and is not meant for many points
client = QdrantClient(":memory:")


def scroll(name, request):
    points, offset = client.scroll(name, request.filter, request.limit, offset=request.offset,
                                   with_payload=request.with_payload, with_vectors=request.with_vector)
    return models.ScrollResult(points=points, next_page_offset=offset)


OPERATIONS = {
    "PUT ": (models.CreateCollection, lambda name, request: client.create_collection(
        name, request.vectors, hnsw_config=request.hnsw_config)),
    "DELETE ": (dict, lambda name, _: client.delete_collection(name)),
    "PUT /points": (models.PointInsertOperations, lambda name, request: client.upsert(name, request.points)),
    "POST /points": (models.PointRequest, lambda name, request: client.retrieve(
        name, request.ids, request.with_payload, request.with_vector)),
    "POST /points/count": (models.CountRequest, lambda name, request: client.count(
        name, request.filter, request.exact)),
    "POST /points/delete": (models.PointsSelector, client.delete),
    "POST /points/scroll": (models.ScrollRequest, scroll),
    "POST /points/query": (models.QueryRequest, lambda name, request: client.query_points(
        name, request.query, query_filter=request.filter, search_params=request.params, limit=request.limit,
        with_payload=request.with_payload, with_vectors=request.with_vector)),
}


def handle(operation, name, body):
    model, carry_out = OPERATIONS[operation]
    try:
        request = TypeAdapter(model).validate_python(body)
    except ValidationError as error:
        return 400, str(error)
    if operation != "PUT " and not client.collection_exists(name):
        return 404, f"Collection `{name}` doesn't exist!"
    return 200, carry_out(name, request)


for line in sys.stdin:
    print(json.dumps(handle(*json.loads(line)), default=lambda model: model.model_dump(mode="json")), flush=True)
