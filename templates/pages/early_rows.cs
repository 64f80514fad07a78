<?cs # The table that a stream sends ahead of the prose. ?>
<?cs include:"pages/macros.cs" ?>
<?cs include:"pages/grid.cs" ?>
