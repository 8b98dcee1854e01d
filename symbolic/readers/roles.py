"""Which columns of a truth table are its inputs. All the others are outputs."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from certificates.arrays import Array
from certificates.errors import InputError
from symbolic.language.tables import CELLS
from symbolic.readers.cubes import Cubes, from_columns
from symbolic.readers.marks import EMPTY, FALSE, FREE, TRUE
from symbolic.readers.names import listed
from symbolic.readers.sheets import Sheet

# Fewer rows than these show a pattern too easily by chance:
ROWS_TO_ENUMERATE = 3  # that the first columns take all values
ROWS_TO_COUNT = 5  # that some columns count in binary

Columns = list[int]


def input_columns(sheet: Sheet, table: Array, wanted: Columns) -> Columns:
    """The wanted columns only settle a doubt: they are known to be outputs."""
    return divided(sheet, table) or enumerating(sheet, table, wanted) or rest(sheet, table, wanted)


def divided(sheet: Sheet, table: Array) -> Columns:
    """The columns before the first divider that can be one. A drawn divider must be one."""
    for divider in sheet.bars or sheet.gaps:
        if determine(table, range(divider)):
            return list(range(divider))
    return list(range(sheet.bars[-1])) if sheet.bars else []


def enumerating(sheet: Sheet, table: Array, wanted: Columns) -> Columns:
    """The first columns if they take all values, or any columns that count in binary."""
    if len(table) < ROWS_TO_ENUMERATE:
        return []
    leading, counting = leading_columns(table), counting_columns(table)
    last = table.shape[1] - 1
    if leading and not set(leading) & set(wanted):
        trailing = list(range(last + 1 - len(counting), last + 1))
        if counting and sorted(counting) == trailing and not wanted:  # Outputs may come first.
            raise two_readings(sheet, leading, trailing)
        return leading
    if not counting or set(counting) & set(wanted):
        return leading
    is_told = any(column < max(counting) for column in wanted)
    if len(table) < ROWS_TO_COUNT and not is_told and determine(table, range(last)):
        raise two_readings(sheet, list(range(last)), sorted(counting))
    return sorted(counting)


def rest(sheet: Sheet, table: Array, wanted: Columns) -> Columns:
    """In a partial table, the columns before the outputs, if the last of them is needed."""
    width = table.shape[1]
    inputs = list(range(min(wanted, default=width - 1)))
    if wanted and not (inputs and determine(table, inputs)):
        inputs = [column for column in range(width) if column not in wanted]
    shorter = inputs[:-1][:CELLS]
    if len(table) > 1 and shorter and determine(table, shorter):
        fewest = next(n for n in range(1, len(inputs)) if determine(table, inputs[:n]))
        raise two_readings(sheet, inputs[:fewest], inputs)
    return inputs


def two_readings(sheet: Sheet, one: Columns, other: Columns) -> InputError:
    first, second = (listed([sheet.names[j] for j in columns]) for columns in (one, other))
    return InputError(
        f"the inputs may be {first}, or they may be {second}: put the inputs first, and an empty "
        "column or a column of | between them and the outputs"
    )


def cubes_of(table: Array, columns: Sequence[int]) -> Cubes:
    part = table[:, columns]
    return from_columns(part == TRUE, part == FREE)


def value_rows(marks: Array) -> list[Array]:
    """The rows where an output is true, false and undefined."""
    return [marks == TRUE, marks == FALSE, marks >= FREE]


def determine(table: Array, inputs: Sequence[int]) -> bool:
    """Whether rows that share an input agree in all the other columns."""
    if len(inputs) > CELLS or (table[:, inputs] == EMPTY).any():
        return False
    cubes = cubes_of(table, inputs)
    outputs = np.minimum(np.delete(table, inputs, axis=1), FREE)
    if not cubes.free.any():
        last_rows = np.empty(2**cubes.cells, np.int32)
        last_rows[cubes.ones] = np.arange(len(table))
        return np.array_equal(outputs, outputs[last_rows[cubes.ones]])
    return not any(
        (one & other).any()
        for marks in outputs.T
        for one, other in combinations(map(cubes.union, value_rows(marks)), 2)
    )


def leading_columns(table: Array) -> Columns:
    """The most first columns that take all their values, if they determine the others."""
    cells = min(table.shape[1] - 1, CELLS)
    if not (table[:, :cells] == FREE).any():
        cells = min(cells, len(table).bit_length() - 1)
    taken = cubes_of(table, range(cells)).union(np.ones(len(table), bool))
    while not taken.all():
        cells -= 1
        taken = taken[: 2**cells] | taken[2**cells :]
    return list(range(cells)) if determine(table, range(cells)) else []


def counting_columns(table: Array) -> Columns:
    """Columns that count the rows in binary, up or down, the slowest first."""
    rows, bits = len(table), (len(table) - 1).bit_length()
    for values in ((FALSE, TRUE), (TRUE, FALSE)):
        columns = striped_columns(table, np.array(values, np.int8), bits)
        if not columns:
            continue
        if rows < 2**bits:  # A count that stops early, as for decimal digits, must come first.
            is_input = rows >= ROWS_TO_COUNT and max(columns) < bits
        else:  # A constant among them is rather an input of a partial table than an output.
            before = table[:, : max(columns)]
            is_input = not (before == before[0]).all(axis=0).any()
        if is_input and bits < table.shape[1]:
            return columns
    return []


def striped_columns(table: Array, values: Array, bits: int) -> Columns:
    """For each bit of the rows' numbers, the first column that spells it in these two values."""
    columns = []
    for bit in reversed(range(bits)):
        stripes = values[np.arange(len(table)) >> bit & 1]
        # The rows 0, 1, 2, 4, ... rule out most columns at once.
        probes = [0, *(1 << power for power in range(bits))]
        likely = np.flatnonzero((table[probes] == stripes[probes, None]).all(axis=0)).tolist()
        column = next((j for j in likely if np.array_equal(table[:, j], stripes)), None)
        if column is None:
            return []
        columns.append(column)
    return columns
