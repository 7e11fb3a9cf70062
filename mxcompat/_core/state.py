"""The modes of the current thread. PyTorch's own modes are left alone."""

import threading


class ThreadState(threading.local):
    """Class attributes are the values that a new thread starts with."""

    recording = False
    training = False
    np_shape = False
    np_array = False


state = ThreadState()
