"""The two back ends, the C++ kernel and pure Python, behind one interface."""
