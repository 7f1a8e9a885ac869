"""Names the formats that cannot be read, each with a way to convert it."""

import re

from gui.core.io.disk import FileError

from .source import Source

_PANDAS = "save it as CSV, in Python with pandas.read_{}(file).to_csv('data.csv', index=False)"
# How a file starts → what the file is, and the way out.
ADVICE = {
    rb"PAR1[\x15\x19]": "a Parquet file; " + _PANDAS.format("parquet"),
    rb"ARROW1\0|FEA1\0": "a Feather file; " + _PANDAS.format("feather"),
    rb"RD[XAB][23]\r?\n|[XB]\n\0\0\0[\x02\x03]|A\r?\n[23]\r?\n\d{6}\r?\n": (
        "an R data file; load it in R and save the table as CSV, with write.csv(table, 'data.csv')"
    ),
    rb"\$FL[23]@": "an SPSS file; in SPSS or PSPP, save it as CSV",
    rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0": "a Stata file; " + _PANDAS.format("stata"),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": "a SAS file; " + _PANDAS.format("sas"),
    rb"MATLAB 7\.3": "in MATLAB's v7.3 (HDF5) format; save it again with the option -v7",
    rb"# Created by Octave|Octave-1-": (
        "in Octave's own format; save it again with the option -v7"
    ),
    rb"(.{512})?\x89HDF": (
        "an HDF5 file; save its table as CSV or its arrays as .npz, "
        "or in MATLAB or Octave save it with the option -v7"
    ),
    rb"\x80[\x02-\x05][\x95c}\](]": "a Python pickle, which could run code; save its table as CSV",
    rb"SQLite format 3\0": "an SQLite database; export its table as CSV",
    rb"%PDF-\d": "a PDF document; copy its table into a spreadsheet",
    rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]": (
        "an archive of a kind that cannot be read; unpack it first"
    ),
    rb"(?i:(\xef\xbb\xbf)?\s*<(!doctype html|html[ >]|\?xml |table[ >]))": (
        "a web page or XML; download the raw data, or open it in a spreadsheet and save it as CSV"
    ),
}


def refuse_known(source: Source) -> None:
    """Raise a FileError if the file is in one of the formats above."""
    for signature, advice in ADVICE.items():
        if re.match(signature, source.data[:1024], re.DOTALL):
            raise FileError(f"{source.name} is {advice}.")
