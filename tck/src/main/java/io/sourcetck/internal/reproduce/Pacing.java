package io.sourcetck.internal.reproduce;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Says how far a program must let its query run, to have it where the kit's query was.
 *
 * <p>A query on the source alone can be held only in its sink. That will often do: a change between
 * two triggers can be made at the end of the batch before, or once the query has caught up.
 * Otherwise the query needs a source on each side of the subject, to hold it around the poll.
 */
final class Pacing {
  /** More polls that bring nothing are a wait, and the next batch waits by itself. */
  private static final int MOST_EMPTY_POLLS = 3;

  /** Where a query can be. */
  enum Place {
    BEFORE_POLL,
    AFTER_POLL,
    BATCH_PLANNED,
    BATCH_WRITTEN,
    /** It goes on polling there. */
    CAUGHT_UP;

    String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private final boolean pausesAroundPolls;
  private final List<Place> passed = new ArrayList<>();
  private @Nullable Place at;
  private @Nullable Place before;
  private int changesHere;
  private boolean isFaithful = true;

  Pacing(boolean pausesAroundPolls) {
    this.pausesAroundPolls = pausesAroundPolls;
  }

  /** Whether the program's query was held wherever that made a difference. */
  boolean isFaithful() {
    return isFaithful;
  }

  void reached(Place place) {
    passed.add(place);
    before = at;
    at = place;
    changesHere = 0;
  }

  /** The query has ended, or is left to run freely. */
  void letGo() {
    passed.clear();
    at = null;
    before = null;
  }

  /**
   * The way to a change of the store.
   *
   * @param showsAtOnce whether a query that is not held sees either all of the change or none
   */
  List<Place> toAChange(boolean showsAtOnce) {
    boolean idles = before == Place.AFTER_POLL;
    boolean canDoWithoutAHold =
        before == Place.BATCH_WRITTEN || (idles && showsAtOnce && changesHere == 0);
    changesHere++;
    return way(canDoWithoutAHold, idles);
  }

  /**
   * The way to a stop.
   *
   * @param hasAll whether another poll would bring nothing
   */
  List<Place> toAStop(boolean hasAll) {
    return way(
        changesHere == 0 && (before == Place.AFTER_POLL || (before != null && hasAll)), true);
  }

  /** The way to where the query is, which is no place for a query that is not held. */
  List<Place> toAHold() {
    return way(false, false);
  }

  private List<Place> way(boolean canDoWithoutAHold, boolean catchesUp) {
    boolean isAroundAPoll = at == Place.BEFORE_POLL || at == Place.AFTER_POLL;
    isFaithful &=
        pausesAroundPolls || !isAroundAPoll || (at == Place.BEFORE_POLL && canDoWithoutAHold);
    List<Place> way = new ArrayList<>(passed);
    way.removeIf(place -> place != Place.BATCH_WRITTEN);
    List<Place> rest = passed.subList(passed.lastIndexOf(Place.BATCH_WRITTEN) + 1, passed.size());
    if (!rest.isEmpty() && isAroundAPoll && pausesAroundPolls) {
      int polls = Math.min(Collections.frequency(rest, Place.AFTER_POLL), MOST_EMPTY_POLLS);
      way.addAll(Collections.nCopies(polls, Place.AFTER_POLL));
      way.addAll(at == Place.BEFORE_POLL ? List.of(at) : List.of());
    } else if (!rest.isEmpty() && (!isAroundAPoll || catchesUp)) {
      way.add(isAroundAPoll ? Place.CAUGHT_UP : at);
    }
    passed.clear();
    return way;
  }
}
