"""Whether a stored document opens whole."""


def assert_kept(stored, opened):
    if isinstance(stored, dict):
        for key, value in stored.items():
            is_by_condition = key == "p_change" and isinstance(value, dict)
            assert_kept(value, opened["rates" if is_by_condition else str(key)])
    elif str(stored).startswith("1/"):
        assert opened == 1 / int(stored[2:])
    else:
        assert opened in (stored, str(stored))
