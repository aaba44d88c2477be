//! The 3D view without a window.

use std::sync::Arc;

use image::RgbaImage;

use crate::read_back::{MOST_PX, device_error};
use crate::{Camera, Mode, RenderError, RenderScene, Renderer};

/// `scene` in 3D, through `camera`.
pub fn picture(
    scene: RenderScene,
    camera: Camera,
    mode: Mode,
    size_px: [u32; 2],
) -> Result<RgbaImage, RenderError> {
    let [width, height] = size_px;
    if !size_px.iter().all(|side| (1..=MOST_PX).contains(side)) {
        return Err(RenderError::Size(width, height));
    }
    let (device, queue) = pollster::block_on(open_device())?;
    let out_of_memory = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    let mut renderer = Renderer::new(&device, &queue);
    let picture = renderer.screenshot(&Arc::new(scene), mode, camera, size_px);
    match pollster::block_on(out_of_memory.pop()) {
        Some(error) => Err(device_error(error)),
        None => picture,
    }
}

async fn open_device() -> Result<(wgpu::Device, wgpu::Queue), RenderError> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = instance.request_adapter(&Default::default()).await.map_err(|_| RenderError::NoAdapter)?;
    let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    adapter.request_device(&descriptor).await.map_err(device_error)
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Terrain;

    use super::*;
    use crate::Look;
    use crate::scene::tests::cone;
    use crate::{Climate, Painting, Palette};

    fn overview(terrain: &Terrain, size_px: [u32; 2]) -> Result<RgbaImage, RenderError> {
        let scene = RenderScene::new(terrain, Look::default(), Arc::default());
        let camera = Camera::overview(&scene, size_px[0] as f32 / size_px[1] as f32);
        picture(scene, camera, Mode::Natural, size_px)
    }

    fn with(palette: Palette) -> Arc<Painting> {
        Arc::new(Painting { palette, ..Painting::default() })
    }

    #[test]
    fn an_island_has_blue_sea_green_slopes_and_a_white_top() {
        let image = overview(&cone([65, 65], -200.0), [150, 100]).unwrap();
        let count = |is: fn(u8, u8, u8) -> bool| image.pixels().filter(|p| is(p[0], p[1], p[2])).count();
        assert!(count(|red, green, blue| blue > green && green > red) > 5000);
        assert!(count(|red, green, blue| green > red && green > blue) > 500);
        assert!(count(|red, green, blue| red.min(green).min(blue) > 215) > 10);
    }

    #[test]
    fn each_mode_and_each_setting_of_the_look_changes_the_picture() {
        let (device, queue) = pollster::block_on(open_device()).unwrap();
        let mut renderer = Renderer::new(&device, &queue);
        let (look, palette, natural) = (Look::default(), Climate::Temperate.palette(), Mode::Natural);
        let palettes = [Palette { snow_line: 0.1, ..palette }, Palette { meadow: [200, 0, 0], ..palette }];
        let looks = [Look { exaggeration: 2.0, ..look }, Look { sun_bearing_deg: 60.0, ..look }];
        let modes = Mode::ALL.map(|mode| (mode, look, palette)).into_iter();
        let mut pictures: Vec<RgbaImage> = Vec::new();
        for (mode, look, palette) in
            modes.chain(palettes.map(|it| (natural, look, it))).chain(looks.map(|it| (natural, it, palette)))
        {
            let scene = Arc::new(RenderScene::new(&cone([65, 65], 10.0), look, with(palette)));
            let picture =
                renderer.screenshot(&scene, mode, Camera::overview(&scene, 1.5), [150, 100]).unwrap();
            assert!(
                pictures.iter().all(|other| changed_px(other, &picture) > 200),
                "{mode:?}, {look:?}, {palette:?}"
            );
            pictures.push(picture);
        }
    }

    #[test]
    fn trees_stand_against_a_walkers_sky_and_leave_the_picture_opaque() {
        let (device, queue) = pollster::block_on(open_device()).unwrap();
        let mut renderer = Renderer::new(&device, &queue);
        let mut plain = cone([9, 9], 10.0);
        plain.ground.heights_m.cells_mut().fill(10.0);
        let scene = Arc::new(RenderScene::new(&plain, Look::default(), Default::default()));
        let mut camera = Camera::overview(&scene, 1.5);
        camera.set_walking(true, &scene);
        let [bare, wooded] = [0.0, 10.0].map(|tree_height_m| {
            let palette = Palette { tree_height_m, woodland: 1.0, ..Climate::Lush.palette() };
            let picture = renderer.screenshot(
                &Arc::new(RenderScene::new(&plain, Look::default(), with(palette))),
                Mode::Natural,
                camera,
                [150, 100],
            );
            image::imageops::crop_imm(&picture.unwrap(), 0, 0, 150, 48).to_image()
        });
        assert!(changed_px(&bare, &wooded) > 500 && wooded.pixels().all(|pixel| pixel[3] == 255));
    }

    fn changed_px(before: &RgbaImage, after: &RgbaImage) -> usize {
        before.pixels().zip(after.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 12).count()
    }

    #[test]
    fn it_draws_four_samples_after_each_change_and_then_rests() {
        let (device, queue) = pollster::block_on(open_device()).unwrap();
        let mut renderer = Renderer::new(&device, &queue);
        let [first, second] = [[9, 9], [2, 2]]
            .map(|size| Arc::new(RenderScene::new(&cone(size, 0.0), Look::default(), Default::default())));
        let [here, there] = [1.0, 0.5].map(|aspect| Camera::overview(&first, aspect));
        let [natural, clay] = [Mode::Natural, Mode::Clay];
        for (scene, mode, camera, side_px) in [
            (&first, natural, here, 8),
            (&first, natural, there, 8),
            (&first, natural, there, 9),
            (&first, clay, there, 9),
            (&second, clay, there, 9),
        ] {
            let drew = [(); 6].map(|()| renderer.draw(scene, mode, camera, [side_px; 2]));
            assert_eq!(drew, [true, true, true, true, false, false]);
        }
    }

    #[test]
    fn an_impossible_size_is_refused() {
        let refusal = overview(&cone([9, 9], 0.0), [0, 100]).unwrap_err();
        assert!(refusal.to_string().contains("from 1 to 4096"));
    }
}
