def clear() -> None:
    """Delete all requirement text from the cache. Tools and models stay."""
    from reqloom.commands import clear as command

    cleared = command.clear()
    print(f"Deleted {cleared.files} file{'' if cleared.files == 1 else 's'} from {cleared.folder}")
