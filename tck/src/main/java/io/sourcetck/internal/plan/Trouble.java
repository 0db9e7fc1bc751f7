package io.sourcetck.internal.plan;

/** What the kit can do to a call on its way to the store. Replay files store these names. */
public enum Trouble {
  FAILED_OPEN(Capability.FILE_CALLS),
  FAILED_LIST(Capability.FILE_CALLS),
  FAILED_STATUS(Capability.FILE_CALLS),
  /** A stream fails halfway through what is left of its file. */
  FAILED_READ(Capability.FILE_CALLS),
  /** Each read of a stream returns fewer bytes than it was asked for. */
  SHORT_READS(Capability.FILE_CALLS),
  /** The relay takes no connection, and resets those that it has as soon as they are used. */
  REFUSED(Capability.RELAY),
  RESET_REQUEST(Capability.RELAY),
  CLOSED_REQUEST(Capability.RELAY),
  STALLED_REQUEST(Capability.RELAY),
  RESET_REPLY(Capability.RELAY),
  CLOSED_REPLY(Capability.RELAY),
  STALLED_REPLY(Capability.RELAY);

  private final Capability route;

  Trouble(Capability route) {
    this.route = route;
  }

  /** The way to the store on which it comes. */
  public Capability route() {
    return route;
  }

  public boolean isAStall() {
    return this == STALLED_REQUEST || this == STALLED_REPLY;
  }
}
