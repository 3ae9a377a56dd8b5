"""The benchmark: real connections on loopback, to Misremember and to a peer made of stock Textual widgets."""

import warnings

warnings.filterwarnings("ignore", module=r"asyncssh\.")  # Importing it reports deprecations in cryptography.
