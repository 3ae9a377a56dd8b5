"""Everything that one run has found."""

from collections import defaultdict
from dataclasses import dataclass, field

from tools.bench.churn import Churn
from tools.bench.figures import Column, Samples
from tools.bench.first_load import FirstLoad
from tools.bench.show import Show
from tools.bench.slow_disk import SlowDisk
from tools.bench.slow_link import SlowLink
from tools.bench.uploads import Uploads

JSON, PAGE = "JSON", "Page"


@dataclass
class Results:
    columns: dict[tuple[str, int], Column] = field(default_factory=lambda: defaultdict(Column))
    churn: Churn | None = None
    slow_link: SlowLink = field(default_factory=SlowLink)
    slow_disk: SlowDisk = field(default_factory=SlowDisk)
    first_load: FirstLoad = field(default_factory=FirstLoad)
    show: Show = field(default_factory=Show)
    uploads: Uploads = field(default_factory=Uploads)
    long_night: list[Samples] = field(default_factory=list)
    comparing: dict[str, Samples] = field(default_factory=dict)
    stalls: dict[str, float] = field(default_factory=dict)
    dealing: list[float] = field(default_factory=list)
    deck_loading: dict[str, list[float]] = field(default_factory=dict)
    heavy_imports: set[str] | None = None
    peer: str = "not run"
    failures: list[str] = field(default_factory=list)
