"""The benchmark: real SSH connections on loopback, to Misremember, a bare echo server and stock Textual widgets."""

import warnings

warnings.filterwarnings("ignore", module=r"asyncssh\.")  # Importing it reports deprecations in cryptography.
