//! Tiles, bare and packed.

use super::*;

#[test]
fn a_tile_reads_alike_in_every_wrapper() {
    let tile = tile();
    for (name, bytes) in [
        ("n60e007.HGT", tile.clone()),
        ("N60E007.hgt.gz", gzipped(&tile)),
        ("download.zip", zipped(&[("__MACOSX/._N60E007.hgt", b"junk"), ("N60E007.hgt", &tile)])),
    ] {
        let map = read(name, &bytes).unwrap();
        let (facts, ground) = (map.facts(), map.heightfield());
        assert_eq!((facts.width, facts.min, facts.max, facts.nodata_count), (1201, -5.0, 1195.0, 1));
        assert_eq!(map.notes(), [Note::FilledVoids(1)]);
        // At 60.5° north a degree is 0.492 times as wide as it is tall.
        assert_eq!((ground.heights_m.size(), map.voids().size()), ([592, 1201], [592, 1201]));
        assert_near(ground.cell_m, 92.66, 0.01);
        assert_near(ground.heights_m[(295, 600)], 595.0, 0.01);
        assert!(map.voids()[(295, 600)] && !map.voids()[(295, 601)]);
    }
}

#[test]
fn a_tile_that_starts_like_a_jpeg_is_still_a_tile() {
    let below_the_sea = (-40_i16).to_be_bytes().repeat(1201 * 1201);
    assert_eq!(read("N31E035.hgt", &below_the_sea).unwrap().facts().mean, -40.0);
}

#[test]
fn an_archive_gives_its_one_map_or_its_tiles_joined() {
    let (tile, picture) = (tile(), encoded(ramp(), ImageFormat::Png));
    let two = zipped(&[
        ("a/N60E007.hgt.gz", &gzipped(&tile)),
        ("b/N60E008.hgt", &tile),
        ("thumbnail.png", &picture),
    ]);
    let joined = read("tiles.zip", &two).unwrap();
    assert_eq!((joined.facts().width, joined.facts().height, joined.facts().nodata_count), (2401, 1201, 2));
    assert!(joined.georeference().unwrap().corners[1].abs_diff_eq([9.0, 61.0].into(), 1e-9));

    let survey = written(&hills(), "map.tif");
    let with_mask = zipped(&[("../x_dem.tif", &survey), ("x_num.tif", &survey), ("readme.pdf", b"%PDF")]);
    assert_eq!(read("x.zip", &with_mask).unwrap().terrain(), hills());
    let flat = written(
        &Terrain::new(Heightfield { heights_m: Field::filled([3; 2], 5.0), cell_m: 1.0 }, 0.0),
        "a.tif",
    );
    let derived = zipped(&[("dem_hillshade.tif", &flat), ("x_DSM_1m.tif", &flat), ("x_DTM_1m.tif", &survey)]);
    assert_eq!(read("x.zip", &derived).unwrap().terrain(), hills());
    assert_eq!(read("map.tif.gz", &gzipped(&survey)).unwrap().terrain(), hills());
    for (bytes, cause) in [
        (zipped(&[("a.tif", &survey), ("b.tif", &survey)]), "a.tif and b.tif cover the same ground"),
        (zipped(&[("a.tif", &survey), ("b.tif", b"Not Found")]), "b.tif in it"),
        (zipped(&[("N60E007.hgt", &tile), ("N50E007.hgt", &tile)]), "far apart"),
        (zipped(&[("a.nc", b"CDF\x01")]), "a.nc in it: it is a netCDF"),
        (gzipped(b"notes"), "no heightmap"),
    ] {
        let message = read("download", &bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_zip_of_false_ends_is_not_searched_through_from_each() {
    let end_of_one_file = b"PK\x05\x06\0\0\0\0\x01\0\x01\0\x39\0\0\0\0\0\0\0\0\0";
    let message = read("tile.zip", &end_of_one_file.repeat(100_000)).unwrap_err().to_string();
    assert!(message.contains("its list of files cannot be found"), "{message}");
}
