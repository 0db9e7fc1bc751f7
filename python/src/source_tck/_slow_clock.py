"""Sets the wall clock back for the process in which Spark polls a Python source."""

import datetime
import importlib
import time
from contextlib import suppress
from typing import Any


def set_back(seconds: int) -> None:
    real_nanos, real_class = time.time_ns, datetime.datetime

    class Disguised(type):
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, real_class)

    class SlowDatetime(datetime.datetime, metaclass=Disguised):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> Any:
            return cls.fromtimestamp(time.time(), tz)

        @classmethod
        def utcnow(cls) -> Any:
            return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    # Libraries in C check the layout of the class that they import.
    for library in ("pyarrow", "pandas"):
        with suppress(ImportError):
            importlib.import_module(library)

    vars(time).update(
        time_ns=lambda: real_nanos() - seconds * 10**9, time=lambda: real_nanos() / 1e9 - seconds
    )
    vars(datetime).update(datetime=SlowDatetime)
