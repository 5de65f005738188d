"""Writes the archives that ../archives.rs reads. Run it in this folder."""

import numpy as np

Q = np.array([[1, 2.5], [-3, 4]])
visits = np.array([[7, 8], [9, 10]])

np.savez("stored.npz", Q)
np.savez_compressed("compressed.npz", visits=visits, q_table=Q, gamma=0.9)
np.savez("series.npz", run1=Q, run2=visits, rewards=np.zeros(5))
np.savez("unnamed.npz", visits=visits, table=Q)
