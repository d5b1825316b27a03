"""Input files."""

import pandas as pd

from pla_core.generators import Generated


def csv_bytes(data: Generated) -> bytes:
    return (
        pd.DataFrame(data.X.round(5)).assign(y=data.y.astype(int)).to_csv(index=False, header=False).encode()
    )
