//! Reading and saving `config.toml`.

use super::*;

#[test]
fn no_settings_file_is_the_same_as_an_empty_one_or_the_built_in_one() {
    let (_home, store) = home();
    let without = store.settings.load().config;
    for text in ["", crate::assets::CONFIG] {
        fs::write(store.settings.path(), text).unwrap();
        let settings = store.settings.load();
        assert_eq!((&settings.config, settings.warning), (&without, None));
    }
}

#[test]
fn settings_patch_the_defaults_and_saving_keeps_comments() {
    let (_home, store) = home();
    fs::write(
        store.settings.path(),
        "# mine\ntheme = 'light' # bright\n[keys]\nundo = 'ctrl-r'\nredo = 'ctrl-u'\n",
    )
    .unwrap();
    let Settings {
        config: before,
        warning: mistake,
        ..
    } = store.settings.load();
    assert_eq!(
        (
            before.theme,
            before.key(Binding::Undo),
            before.mouse,
            mistake
        ),
        (ThemeName::Light, Key::Ctrl('r'), true, None)
    );
    let mut after = before.clone();
    after.theme = ThemeName::Dark;
    // No screen changes this one, and it is saved all the same.
    after.web = "off".into();
    after.tax_name = "Steuer für Zoë".into();
    after.rebind(Binding::Hint, Key::Function(2)).unwrap();
    store.settings.save(&before, &after).unwrap();
    assert_eq!(store.settings.load().config, after);
    assert!(
        fs::read_to_string(store.settings.path())
            .unwrap()
            .starts_with("# mine\ntheme = \"dark\" # bright\n")
    );
}

#[test]
fn a_mistake_in_the_settings_is_named_by_line_and_not_overwritten() {
    let (_home, store) = home();
    for text in [
        "ascii = true\ntheme = 'plaid'",
        "ascii = true\ncolour = 1",
        "[keys]\nhint = 'ctrl-u'",
        "[keys]\nhint = 'g'",
        "\nmouse = 'yes'",
        "\ntheme =",
    ] {
        fs::write(store.settings.path(), text).unwrap();
        let Settings {
            config, warning, ..
        } = store.settings.load();
        assert!(
            config.ascii == text.starts_with("ascii")
                && warning.unwrap().contains("config.toml, line 2: "),
            "{text}"
        );
        let mut changed = config.clone();
        changed.mouse = false;
        assert!(
            store.settings.save(&config, &changed).is_err()
                && fs::read_to_string(store.settings.path()).unwrap() == text
        );
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_files_mode_and_leaves_a_read_only_one_alone() {
    use std::os::unix::fs::PermissionsExt;
    let (_home, store) = home();
    let mut changed = Config::default();
    changed.mouse = false;
    for (mode, is_saved) in [(0o644, true), (0o444, false)] {
        fs::write(store.settings.path(), "").unwrap();
        fs::set_permissions(store.settings.path(), fs::Permissions::from_mode(mode)).unwrap();
        assert_eq!(
            store.settings.save(&Config::default(), &changed).is_ok(),
            is_saved
        );
        assert_eq!(store.settings.load().config == changed, is_saved);
        assert_eq!(
            store
                .settings
                .path()
                .metadata()
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            mode
        );
    }
}
