import io

import pandas as pd
import pytest

from matnet import Run
from matnet.data import from_bytes
from matnet.progress import watched_by

TABLE = pd.DataFrame({"a": range(40), "b": [3.5, 1, 4, 1, 5] * 8, "label": ["x", "y"] * 20})


def workbook():
    TABLE.to_excel(content := io.BytesIO(), index=False)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "first"),
    [(TABLE.to_csv(index=False).encode(), "Splitting the file"), (workbook(), "Reading the sheet")],
    ids=["csv", "xlsx"],
)
def test_reading_tells_its_progress_and_can_be_stopped_at_every_point(content, first):
    heard = []
    with watched_by(lambda task, done: heard.append((task, done))):
        loss = Run(from_bytes("t", content)).loss
    assert list(dict(heard)) == [first, "Reading the columns", "Preparing the inputs"]
    assert all(0 <= done < 1 for _, done in heard)
    assert dict(heard)[first] > 0.6

    for count in range(0, len(heard), 3):
        source, left = from_bytes("t", content), iter(range(count, -1, -1))

        def stop(task, done, left=left):
            if not next(left):
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt), watched_by(stop):
            Run(source)
        assert Run(source).loss == loss
