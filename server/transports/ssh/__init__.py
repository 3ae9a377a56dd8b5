"""Everything that knows about SSH."""

import warnings

# Beside a new `cryptography`, importing asyncssh warns of old algorithms. That is nothing the host can act on.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
