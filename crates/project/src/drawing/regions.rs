//! Cells that hang together.

use ridgeline_terrain::Grid;

/// Clockwise from north.
pub(super) const AROUND: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

pub(super) fn beside<T>(grid: &Grid<T>, cell: usize, (east, south): (isize, isize)) -> Option<usize> {
    let x = (cell % grid.columns()).checked_add_signed(east).filter(|&x| x < grid.columns())?;
    let y = (cell / grid.columns()).checked_add_signed(south).filter(|&y| y < grid.rows())?;
    Some(y * grid.columns() + x)
}

pub(super) fn around<T>(grid: &Grid<T>, cell: usize) -> impl Iterator<Item = usize> {
    AROUND.into_iter().filter_map(move |step| beside(grid, cell, step))
}

/// The cells of each group whose neighbours are `joined` to one another.
pub(super) fn regions<T: Copy>(
    grid: &Grid<T>,
    is_member: impl Fn(T) -> bool,
    joined: impl Fn(T, T) -> bool,
) -> Vec<Vec<usize>> {
    let (mut is_free, mut regions) = (grid.map(is_member), Vec::new());
    for start in 0..grid.cells().len() {
        if !std::mem::take(&mut is_free[start]) {
            continue;
        }
        let (mut region, mut searched) = (vec![start], 0);
        while let Some(&cell) = region.get(searched) {
            searched += 1;
            let next = around(grid, cell).filter(|&next| joined(grid[cell], grid[next]));
            region.extend(next.filter(|&next| std::mem::take(&mut is_free[next])));
        }
        regions.push(region);
    }
    regions
}

/// Those of the true cells.
pub(super) fn blobs(mask: &Grid<bool>) -> Vec<Vec<usize>> {
    regions(mask, |is_set| is_set, |_, _| true)
}

/// How far a cell is from the nearest edge, in cells.
pub(super) fn inset<T>(grid: &Grid<T>, cell: usize) -> f32 {
    grid.position_of(cell).min(grid.span() - grid.position_of(cell)).min_element()
}

/// `mask` and all within `reach_cells` of it.
pub(super) fn grown(mask: &Grid<bool>, reach_cells: f32) -> Grid<bool> {
    mask.distance_cells(reach_cells as usize + 2).map(|distance| distance <= reach_cells)
}

pub(super) fn mask_of<T>(grid: &Grid<T>, cells: impl IntoIterator<Item = usize>) -> Grid<bool> {
    let mut mask = Grid::filled(grid.size(), false);
    cells.into_iter().for_each(|cell| mask[cell] = true);
    mask
}
