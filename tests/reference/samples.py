"""Small tables for the library's tests, as rows with the header first."""

from random import Random

from hypothesis import strategies as st

from grader.rules.tables import FOLDER, read_table


def typed(text):
    return [row.split() for row in text.split(";")]


def as_csv(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def as_dicts(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


_weather = read_table(f"{FOLDER}/weather.toml")
WEATHER = [_weather.names, *map(list, _weather.rows)]
TOYS = typed("shape colour attractive; sphere red yes; cube blue no; cube red yes")
# R. K. Stryukov, Voronezh State University.
ANAEMIA = typed("""dizziness haemoglobin diameter diagnosis;
    yes high high haemolytic; no high high b12-deficiency; no normal normal haemolytic;
    no low low iron-deficiency; yes high normal haemolytic; yes low low iron-deficiency;
    yes normal high haemolytic; yes high low iron-deficiency""")


def noisy(count, seed=0, gaps=0.0):
    """Two numeric and two nominal attributes, and three classes that they partly explain."""
    rng, rows = Random(seed), [["length", "weight", "colour", "shape", "kind"]]
    for _ in range(count):
        length, weight = round(rng.uniform(0, 9), 2), round(rng.gauss(5, 2), 1)
        colour, shape = rng.choice(["red", "green", "blue"]), rng.choice(["round", "flat"])
        kind = "fig" if length < 3 else "plum" if (colour == "red") != (weight > 5) else "pear"
        kind = rng.choice(["fig", "plum", "pear"]) if rng.random() < 0.2 else kind
        cells = ["?" if rng.random() < gaps else c for c in (length, weight, colour, shape)]
        rows.append([*cells, kind])
    return rows


@st.composite
def tables(draw):
    """Any mix of kinds, with many ties, and sometimes with gaps."""
    rng = Random(draw(st.integers(0, 10**6)))
    count, gaps = draw(st.sampled_from([3, 8, 20, 60])), rng.choice([0, 0, 0.15, 0.5])
    pools = [
        ["a", "b"],
        ["a", "b", "c", "d"],
        [0, 1, 2],
        range(-20, 20),
        [f"v{n}" for n in range(9)],
    ]
    columns = [rng.choice(pools) for _ in range(draw(st.integers(1, 4)))]
    classes, rows = rng.choice(["PN", "PNM", "PQRSTUVW"]), []
    for _ in range(count):
        cells = [rng.choice(pool) for pool in columns]
        tied = classes[columns[0].index(cells[0]) * len(classes) // len(columns[0])]
        label = tied if rng.random() < 0.6 else rng.choice(classes)
        rows.append([*("?" if rng.random() < gaps else cell for cell in cells), label])
    return [[*(f"x{n}" for n in range(len(columns))), "class"], *rows]
