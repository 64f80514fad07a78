<?cs # Line drawings on a grid of 24. Each stands beside words, or in a control that has a label. ?>
<?cs def:icon(shape) ?><svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="<?cs
  if:shape == "plus" ?>M12 5v14M5 12h14<?cs
  elif:shape == "menu" ?>M4 7h16M4 12h16M4 17h16<?cs
  elif:shape == "talk" ?>M7 4h10a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3H9l-5 4V7a3 3 0 0 1 3-3z<?cs
  elif:shape == "data" ?>M4 6a8 3 0 0 0 16 0A8 3 0 0 0 4 6v12a8 3 0 0 0 16 0V6M4 12a8 3 0 0 0 16 0<?cs
  elif:shape == "sheet" ?>M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM4 9.5h16M4 15h16M10 9.5V20<?cs
  elif:shape == "upload" ?>M12 15V4M7 8l5-4 5 4M5 15v5h14v-5<?cs
  elif:shape == "pin" ?>M8 3h8M9 3v7l-3 5h12l-3-5V3M12 15v6<?cs
  elif:shape == "board" ?>M4 4h7v9H4zM15 4h5v5h-5zM4 17h7v3H4zM15 13h5v7h-5z<?cs
  elif:shape == "people" ?>M9 4a3.5 3.5 0 0 0 0 7 3.5 3.5 0 0 0 0-7zM3 20a6 5.5 0 0 1 12 0M16 4.5a3.4 3.4 0 0 1 0 6M18 15q3 1.5 3 5<?cs
  elif:shape == "print" ?>M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z<?cs
  elif:shape == "more" ?>M5 12h.01M12 12h.01M19 12h.01<?cs
  elif:shape == "link" ?>M9 15l6-6M11 6l1-1a5 5 0 0 1 7 7l-1 1M13 18l-1 1a5 5 0 0 1-7-7l1-1<?cs
  elif:shape == "send" ?>M21 3 10 14M21 3l-7 18-4-7-7-4z<?cs
  elif:shape == "bookmark" ?>M6 3h12v18l-6-4-6 4z<?cs
  elif:shape == "inbox" ?>M4 13l3-8h10l3 8v6H4zM4 13h5l1 3h4l1-3h5<?cs
  elif:shape == "review" ?>M12 3l8 3v6q-1 7-8 9-7-2-8-9V6zM9 12l2 2 4-4<?cs
  elif:shape == "pulse" ?>M3 12h4l3-8 4 16 3-8h4<?cs
  elif:shape == "clock" ?>M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 2<?cs
  elif:shape == "tick" ?>M5 13l4 4L19 7<?cs
  elif:shape == "cross" ?>M6 6l12 12M18 6 6 18<?cs
  elif:shape == "pencil" ?>M4 20l1-5L16 4l4 4L9 19zM14 6l4 4<?cs
  elif:shape == "bin" ?>M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13<?cs
  elif:shape == "save" ?>M12 4v11M7 11l5 5 5-5M5 20h14<?cs
  elif:shape == "copy" ?>M9 9h11v11H9zM5 15H4V4h11v1<?cs
  elif:shape == "back" ?>M15 6l-6 6 6 6<?cs
  elif:shape == "on" ?>M9 6l6 6-6 6<?cs
  /if ?>"/></svg><?cs /def ?>
