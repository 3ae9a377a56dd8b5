"""For maintainers: the benchmark, the long simulations and the screenshots."""
