"""What the operating system refuses, in words that can be translated."""

import errno

from solver.text.message import Message

# The English is that of the C library, which JSON has always had.
_CAUSES = {
    errno.ENOENT: Message("No such file or directory", code="no-such-file"),
    errno.EACCES: Message("Permission denied", code="permission-denied"),
    errno.EPERM: Message("Operation not permitted", code="permission-denied"),
    errno.EEXIST: Message("File exists", code="file-exists"),
    errno.EISDIR: Message("Is a directory", code="is-a-folder"),
    errno.ENOTDIR: Message("Not a directory", code="not-a-folder"),
    errno.ENOTEMPTY: Message("Directory not empty", code="folder-not-empty"),
    errno.ENAMETOOLONG: Message("File name too long", code="name-too-long"),
    errno.ELOOP: Message("Too many levels of symbolic links", code="link-loop"),
    errno.ENOSPC: Message("No space left on device", code="disk-full"),
    errno.EDQUOT: Message("Disk quota exceeded", code="disk-full"),
    errno.EFBIG: Message("File too large", code="file-too-large"),
    errno.EROFS: Message("Read-only file system", code="read-only"),
    errno.EIO: Message("Input/output error", code="device-error"),
    errno.ENXIO: Message("No such device or address", code="device-error"),
    errno.EBUSY: Message("Device or resource busy", code="busy"),
    errno.EAGAIN: Message("Resource temporarily unavailable", code="busy"),
    errno.EBADF: Message("Bad file descriptor", code="closed-stream"),
    errno.EPIPE: Message("Broken pipe", code="closed-stream"),
    errno.EINVAL: Message("Invalid argument", code="system-error"),
    errno.EMFILE: Message("Too many open files", code="too-many-files"),
    errno.ENOMEM: Message("Cannot allocate memory", code="out-of-memory"),
    errno.EADDRINUSE: Message("Address already in use", code="address-in-use"),
    errno.ECONNREFUSED: Message("Connection refused", code="connection-refused"),
    errno.ETIMEDOUT: Message("Connection timed out", code="timed-out"),
}


def cause_of(error: OSError) -> Message:
    """Why a call failed, without the file's name: `No such file or directory`."""
    if error.errno in _CAUSES:
        return _CAUSES[error.errno]
    return Message("{cause}", code="system-error", cause=error.strerror or error)
