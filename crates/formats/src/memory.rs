//! Whether memory can be had. Running out of it later would end the program, and take unsaved work with it.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::sync::LazyLock;

/// Linux lends a container any amount, and kills it once it uses more than this.
static GROUP_LIMIT_BYTES: LazyLock<Option<usize>> = LazyLock::new(|| {
    group_limit_bytes(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
});

pub(crate) fn has_room_for(bytes: usize) -> bool {
    GROUP_LIMIT_BYTES.is_none_or(|limit| bytes <= limit)
        && black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// The least limit on the control `groups`, of version 1 or 2, or on any group that holds one of them.
fn group_limit_bytes(groups: &str, mount: &Path) -> Option<usize> {
    let least = |line: &str| {
        let (root, file, group) = match line.split_once(':')?.1.split_once(":/")? {
            ("memory", group) => (mount.join("memory"), "memory.limit_in_bytes", group),
            ("", group) => (mount.into(), "memory.max", group),
            _ => return None,
        };
        let limit = |group: &Path| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(least).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_around_the_program_sets_the_limit() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("pod/memory.max", "2000\n"),
            ("pod/app/memory.max", "3000\n"),
            ("free/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "1000\n"),
        ] {
            let path = mount.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |groups| group_limit_bytes(groups, mount.path());
        assert_eq!(limit("0::/pod/app\n"), Some(2000));
        assert_eq!(limit("0::/free\n"), None);
        // In version 1, a container has the host's name for its group, and finds it at the root.
        assert_eq!(limit("5:cpu:/pod\n4:memory:/docker/1f\n0::/\n"), Some(1000));
    }
}
