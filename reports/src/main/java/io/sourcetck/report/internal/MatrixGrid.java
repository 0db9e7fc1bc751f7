package io.sourcetck.report.internal;

import io.sourcetck.report.RuleResult;
import io.sourcetck.report.Status;
import java.util.ArrayList;
import java.util.List;

/**
 * One table of the matrix: some reports against every rule.
 *
 * @param found whether any cell is a finding. A narrow screen shows only those.
 */
record MatrixGrid(
    String caption, int width, List<MatrixColumn> columns, List<Area> areas, boolean found) {

  /** As many as fit a sheet of paper. Further reports get a further table. */
  private static final int MOST_COLUMNS = 20;

  record Area(String title, List<Row> rows, boolean found) {}

  /**
   * @param rest counts the cells that a narrow screen leaves out
   */
  record Row(
      String id, String basis, String meaning, String rest, List<Cell> cells, boolean found) {}

  record Cell(String sign, String status, String who, String link, boolean found) {}

  static List<MatrixGrid> of(List<MatrixColumn> all) {
    Catalogue newest =
        Catalogue.version(
            all.stream().mapToInt(column -> column.report().catalogueVersion()).max().orElse(1));
    List<MatrixGrid> grids = new ArrayList<>();
    for (int from = 0; from < all.size(); from += MOST_COLUMNS) {
      List<MatrixColumn> columns = all.subList(from, Math.min(all.size(), from + MOST_COLUMNS));
      List<Area> areas = new ArrayList<>();
      newest.byHeading().forEach((title, rules) -> areas.add(area(title, rules, columns)));
      String caption =
          all.size() <= MOST_COLUMNS
              ? ""
              : columns.size() == 1
                  ? "Report " + (from + 1)
                  : "Reports " + (from + 1) + " to " + (from + columns.size());
      grids.add(
          new MatrixGrid(
              caption, columns.size() + 1, columns, areas, areas.stream().anyMatch(Area::found)));
    }
    return grids;
  }

  private static Area area(String title, List<RuleInfo> rules, List<MatrixColumn> columns) {
    List<Row> rows = rules.stream().map(rule -> row(rule, columns)).toList();
    return new Area(title, rows, rows.stream().anyMatch(Row::found));
  }

  private static Row row(RuleInfo rule, List<MatrixColumn> columns) {
    List<Cell> cells = columns.stream().map(column -> cell(rule.id(), column)).toList();
    return new Row(
        rule.id(),
        Wording.lower(rule.basis()),
        rule.meaning(),
        Text.tally(cells.stream().filter(cell -> !cell.found()).map(Cell::status)),
        cells,
        cells.stream().anyMatch(Cell::found));
  }

  private static Cell cell(String id, MatrixColumn column) {
    String who = column.number() + ". " + column.name() + " on " + column.label();
    RuleResult rule =
        column.report().rules().stream()
            .filter(each -> each.id().equals(id))
            .findFirst()
            .orElse(null);
    if (rule == null) {
      return Wording.info(column.report(), id).isPresent()
          ? new Cell("?", "inconclusive", who, column.page(), false)
          : new Cell("", "not in its catalogue", who, "", false);
    }
    boolean found = Wording.isFinding(rule);
    return new Cell(
        Wording.sign(rule),
        Wording.status(rule),
        who,
        rule.status() == Status.PASSED && !found
            ? ""
            : column.page() + (found ? "#finding-" : "#rule-") + id,
        found);
  }
}
