//! Making a window, and telling the window manager about it.

use x11rb::connection::Connection;
use x11rb::properties::{WmHints, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::xproto::{
    AtomEnum, ColormapAlloc, ConfigureWindowAux, ConnectionExt as _, CreateWindowAux, EventMask,
    ImageOrder, PropMode, Screen, VisualClass, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::DEPTH;
use crate::engine::{Fit, Point, Rect, Size};
use crate::platform::WindowOptions;
use crate::platform::window::{Attempt, ON_TOP_CORNER};

x11rb::atom_manager! {
    pub Atoms: AtomsCookie {
        UTF8_STRING,
        WM_DELETE_WINDOW,
        WM_PROTOCOLS,
        _NET_WM_NAME,
        _NET_WM_STATE,
        _NET_WM_STATE_ABOVE,
    }
}

/// The size that `options` ask for, or the largest whole multiple of the canvas that the screen
/// holds. In a larger window, the menu that could shrink it again would be out of sight.
pub fn size_within(
    server: &impl Connection,
    root: Window,
    options: &WindowOptions,
) -> Attempt<Size> {
    let desk = server.get_geometry(root)?.reply()?;
    let largest = Fit::new(options.canvas, (desk.width, desk.height).into()).scale;
    Ok(options.window_size(largest))
}

/// A window whose pixels are `0x00RRGGBB`. It is not shown yet.
pub fn window(server: &impl Connection, screen: &Screen, size: Size) -> Attempt<Window> {
    let our_order = if cfg!(target_endian = "little") {
        ImageOrder::LSB_FIRST
    } else {
        ImageOrder::MSB_FIRST
    };
    let depths = screen.allowed_depths.iter();
    let visual = depths
        .filter(|it| it.depth == DEPTH && server.setup().image_byte_order == our_order)
        .flat_map(|it| &it.visuals)
        .find(|it| it.class == VisualClass::TRUE_COLOR && it.red_mask == 0xFF_0000)
        .ok_or("the display has no 24-bit colour")?
        .visual_id;
    let (window, colours) = (server.generate_id()?, server.generate_id()?);
    server.create_colormap(ColormapAlloc::NONE, colours, screen.root, visual)?;
    let events = EventMask::KEY_PRESS
        | EventMask::KEY_RELEASE
        | EventMask::FOCUS_CHANGE
        | EventMask::EXPOSURE
        | EventMask::VISIBILITY_CHANGE
        | EventMask::STRUCTURE_NOTIFY;
    let wishes = CreateWindowAux::new()
        .colormap(colours)
        .border_pixel(0)
        .background_pixel(0)
        .event_mask(events);
    let desk = Rect::from(Size::from((
        screen.width_in_pixels,
        screen.height_in_pixels,
    )));
    let Point { x, y } = Rect::around(desk.centre(), size).corner();
    server.create_window(
        DEPTH,
        window,
        screen.root,
        x.max(0) as i16,
        y.max(0) as i16,
        size.width as u16,
        size.height as u16,
        0,
        WindowClass::INPUT_OUTPUT,
        visual,
        &wishes,
    )?;
    Ok(window)
}

/// Sets what a window manager reads when the window is first shown.
pub fn introduce(
    server: &impl Connection,
    window: Window,
    atoms: &Atoms,
    options: &WindowOptions,
) -> Attempt {
    let set_text = |property: u32, kind: u32, text: &str| {
        server.change_property8(PropMode::REPLACE, window, property, kind, text.as_bytes())
    };
    let set_atom = |property, atom| {
        server.change_property32(PropMode::REPLACE, window, property, AtomEnum::ATOM, &[atom])
    };
    for property in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME] {
        set_text(property, atoms.UTF8_STRING, &options.title)?;
    }
    let class = "seckel\0Seckel\0";
    set_text(AtomEnum::WM_CLASS.into(), AtomEnum::STRING.into(), class)?;
    set_atom(atoms.WM_PROTOCOLS, atoms.WM_DELETE_WINDOW)?;
    let takes_keys = WmHints {
        input: Some(true),
        ..WmHints::new()
    };
    takes_keys.set(server, window)?;
    if options.on_top {
        set_atom(atoms._NET_WM_STATE, atoms._NET_WM_STATE_ABOVE)?;
        let Point { x, y } = ON_TOP_CORNER;
        let in_the_corner = WmSizeHints {
            position: Some((WmSizeHintsSpecification::UserSpecified, x, y)),
            ..WmSizeHints::new()
        };
        in_the_corner.set_normal_hints(server, window)?;
        server.configure_window(window, &ConfigureWindowAux::new().x(x).y(y))?;
    }
    Ok(())
}
