"""The modes of the current thread. PyTorch's own modes are left alone."""

import threading


class ThreadState(threading.local):
    """Class attributes are the values that a new thread starts with."""

    recording = False
    training = False
    np_shape = False
    np_array = False
    #: Whether `np_array` is suspended, for our own code that is written for classic arrays.
    np_suspended = False
    #: Whether `mx.np` operators that have no inputs make symbols.
    np_symbols = False


state = ThreadState()
