/* Packs XML into a workbook with one sheet, for tests and fuzzing. */
#pragma once

/*
 * `parts` has up to four, with form feeds between them: what stands inside the root element of the sheet, of
 * the shared strings, of the styles, and of the workbook before its list of sheets.
 */
void book_write(const char *path, const char *parts);
