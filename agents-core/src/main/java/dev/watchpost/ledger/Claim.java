package dev.watchpost.ledger;

import java.time.Instant;

/**
 * The answer to {@link TagLedger#claim}.
 *
 * @param granted whether the caller holds the tag
 * @param owner who holds it
 * @param since when the holder first claimed it
 */
public record Claim(boolean granted, String owner, Instant since) {}
