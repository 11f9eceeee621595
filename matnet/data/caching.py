"""Cache what is found out about a schema, as every seed and every epoch needs it."""

from collections.abc import Callable
from functools import wraps
from weakref import WeakKeyDictionary

from matnet.data.schema import Schema


def once_per_schema[T](find: Callable[[Schema], T]) -> Callable[[Schema], T]:
    """Keep a function's result for as long as its schema lives."""
    found: WeakKeyDictionary[Schema, T] = WeakKeyDictionary()

    @wraps(find)
    def remembering(schema: Schema) -> T:
        if schema not in found:
            found[schema] = find(schema)
        return found[schema]

    return remembering
