"""The algorithm demos: their catalogue, one training loop, experiments and exports."""
