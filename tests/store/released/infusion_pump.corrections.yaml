format: 1
corrections:
- rename: Alarm Unit
  to: Sounder
  note: The supplier's word.
- merge: Air Detector
  into: Line Sensor
- retype: Drug Library Server
  to: actor
- delete: {kind: message, name: result of check, source: Pump Controller, target: User Panel}
- accept:
  - {kind: state, name: Standby}
  - {kind: composition, source: Peristaltic Drive, target: Stepper Motor}
- change: {source: Standby, target: Infusing}
  to: {guard: pressure < 2 bar and the door is closed, effect: start the motor}
- change: mass
  to: {value: 2.2 kg ± 5 %}
- add: block
  name: Pole Clamp
- relate: composition
  source: Volumetric Infusion Pump
  target: Pole Clamp
  having: {multiplicity: 0..1}
- relate: association
  source: Battery
  target: Pump Controller
  having: {label: feeds, effect: wake up, limit: at most 3 A}
- relate: composition
  source: Stepper Motor
  target: Peristaltic Drive
