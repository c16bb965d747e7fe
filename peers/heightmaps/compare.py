"""Times GDAL and Alula in turn on every heightmap in a folder tree, and prints the ratios.

    apt-get install python3-gdal
    cargo build --release -p alula-bench
    /usr/bin/python3 peers/heightmaps/compare.py FOLDER [BENCH]

Both go from a file's bytes in memory to all its samples as 32-bit floats, on one thread, best of 7 runs.
Only Alula also finds the voids, the cell size in metres and the heights packed in colours.
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

from osgeo import gdal

RUNS = 7
ROUNDS = 3
EXTENSIONS = {".asc", ".bmp", ".bt", ".hgt", ".jpg", ".pgm", ".png", ".ter", ".tga", ".tif", ".zip"}


def gdal_ms(path):
    name = f"/vsimem/{path.name}"
    gdal.FileFromMemBuffer(name, path.read_bytes())
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        dataset = gdal.Open(name)
        if dataset is None:
            break
        dataset.ReadRaster(buf_type=gdal.GDT_Float32, band_list=[1])
        dataset = None
        times.append(time.perf_counter() - start)
    gdal.Unlink(name)
    return 1000 * min(times) if times else None


def alula_ms(bench, path):
    return float(subprocess.run([bench, "load", path], capture_output=True, check=True).stdout.split()[0])


def main(folder, bench="target/release/alula-bench"):
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    ratios = []
    print(f"{'file':40} {'GDAL ms':>9} {'Alula ms':>9} {'ratio':>6}")
    for path in sorted(path for path in Path(folder).rglob("*") if path.suffix.lower() in EXTENSIONS):
        if gdal_ms(path) is None:
            print(f"{path.name[:40]:40} GDAL cannot read it")
            continue
        rounds = [(gdal_ms(path), alula_ms(bench, path)) for _ in range(ROUNDS)]
        theirs, ours = map(statistics.median, zip(*rounds))
        ratios.append(theirs / ours)
        print(f"{path.name[:40]:40} {theirs:9.3f} {ours:9.3f} {theirs / ours:6.2f}")
    print(f"{len(ratios)} files: geometric mean {statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
