"""Integers of any length, in decimal."""

# Python refuses to print more than 4,300 digits, or as few as 640 if the host program asks.
SHORT_BITS = 2000


def decimal(number: int) -> str:
    if number.bit_length() < SHORT_BITS:
        return str(number)
    from flint import fmpz

    return str(fmpz(number))
