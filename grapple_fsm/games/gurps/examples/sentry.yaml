# A tired sentry is choked out from behind, then tied up
rules: gurps
fighters:
  Yara: {st: 11, dx: 14, skills: {judo: 15}}
  Sentry: {st: 12, fp_lost: 8, hex: [1, 0]}
moves:
  - by: Yara
    do: choke_hold
    from: unseen
    rolls: {Yara.attack: 11}
    expect:
      targets: {Yara.attack: 13}
      grapples: {Yara>Sentry@neck: choked}
  - by: Sentry
    do: break_free
    rolls: {Sentry.contest: 7, Yara.contest: 12}
    expect:
      targets: {Sentry.contest: 6, Yara.contest: 16}
      fighters: {Sentry: {fp: 1, conditions: [suffocating]}}
  - by: Yara
    do: takedown
    rolls: {Yara.contest: 10, Sentry.contest: 9}
  - {by: Sentry, do: move, to: [2, 0], expect: {refused: held}}
  - {by: Sentry, do: pass, expect: {fighters: {Sentry: {fp: 0}}}}
  - {by: Yara, do: pass}
  - by: Sentry
    do: break_free
    rolls: {Sentry.will: 13}
    expect: {fighters: {Sentry: {conditions: [suffocating, unconscious]}}}
  - {by: Yara, do: pin, expect: {grapples: {Yara>Sentry: pinned}}}
  - by: Yara
    do: bind
    expect:
      grapples: {Yara>Sentry: bound}
      fighters: {Sentry: {conditions: [unconscious]}}
