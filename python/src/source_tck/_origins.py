"""Says which release of which connector serves a stream."""

import base64
import pickle
from importlib import metadata


def describe(pickled_source: str) -> tuple[str, str | None, str | None]:
    """The class of a source, and the name and the version of its distribution."""
    source = pickle.loads(base64.b64decode(pickled_source))
    package = source.__module__.partition(".")[0]
    names = metadata.packages_distributions().get(package, [])
    name = f"{source.__module__}.{source.__qualname__}"
    return (name, names[0], metadata.version(names[0])) if names else (name, None, None)
