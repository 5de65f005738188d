"""Writes the archives that ../archives.rs reads. Run it in this folder."""

import numpy as np

Q = np.array([[1, 2.5], [-3, 4]])
visits = np.array([[7, 8], [9, 10]])

np.savez("stored.npz", Q)
np.savez_compressed("compressed.npz", visits=visits, q_table=Q, gamma=0.9)
np.savez("series.npz", run1=Q, run2=visits, rewards=np.zeros(5))
np.savez("unnamed.npz", visits=visits, table=Q)

runs = np.arange(16).reshape(2, 2, 2, 2)
np.savez("runs.npz", Q=runs, episodes=[5, 10])
np.savez("seeds.npz", seed1=runs[0], seed2=runs[1, :1])
np.savez("named.npz", seed1_ep5=runs[0, 0], seed1_ep10=runs[0, 1], seed2_ep5=runs[1, 0])
