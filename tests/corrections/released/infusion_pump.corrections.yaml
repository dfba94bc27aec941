# Corrections to a Reqloom model, applied from top to bottom after every run.
# Edit them here or in `reqloom review`, and keep this file with the specification.
format: 1
corrections:
- accept: {kind: block, name: Pump Controller, requirement: IP-01, words: pump controller}
- accept: {kind: value, name: flow rate, owner: Peristaltic Drive, detail: from 0.1 mL/h to 999 mL/h, requirement: IP-04, words: flow rate from 0.1 mL/h to 999 mL/h}
- accept: {kind: composition, source: Volumetric Infusion Pump, target: Line Sensor, detail: '2', requirement: IP-01, words: 'The pump shall consist of a pump controller, a peristaltic drive, a user panel, an alarm unit, a battery and two line sensors'}
- accept: {kind: transition, name: power key pressed, source: 'Off', target: Self Test, owner: Volumetric Infusion Pump, requirement: IP-12, words: 'When the power key is pressed, it shall go from Off to Self Test'}
- accept: {kind: transition, name: stop key pressed, source: Keep Vein Open, target: Standby, owner: Volumetric Infusion Pump, requirement: IP-17, words: KVO is left for Standby when the stop key is pressed}
- accept: {kind: transition, name: not (self test passes), source: Self Test, target: Alarm, owner: Volumetric Infusion Pump, requirement: IP-13, words: ; otherwise it shall enter Alarm}
- accept: {kind: flow, source: Check line for air, target: 'Air found?', owner: Prepare line, requirement: IP-25, words: repeated}
- accept: {kind: message, name: alarm request, source: Pump Controller, target: Alarm Unit, owner: Occlusion, requirement: IP-27, words: shall send a stop command to the peristaltic drive within 500 ms and then an alarm request to the alarm unit}
- accept: {kind: constraint, name: The flow rate shall be limited to 25 mL/h whenever the amber profile applies, owner: Volumetric Infusion Pump, requirement: IP-30, words: The flow rate shall be limited to 25 mL/h whenever the amber profile applies}
- rename: {kind: block, name: Peristaltic Drive, requirement: IP-01, words: peristaltic drive}
  to: Pumping Mechanism
- rename: {kind: state, name: Keep Vein Open, owner: Volumetric Infusion Pump, requirement: IP-16, words: Keep Vein Open}
  to: Keep Open
- rename: {kind: activity, name: Prepare line, requirement: IP-24, words: 'To prepare the line, the pump shall first close the safety clamp, then identify the tubing set, and then prime the line with 12 mL of fluid'}
  to: Prime the set
- rename: {kind: scenario, name: Dose entered, requirement: IP-21, words: the user panel shall send the dose to the pump controller}
  to: Dose check
- rename: {kind: usecase, name: Program Infusion, owner: Volumetric Infusion Pump, requirement: IP-07, words: program an infusion}
  to: Set up infusion
- rename: {kind: message, name: result of check, source: Pump Controller, target: User Panel, owner: Dose check, requirement: IP-23, words: The pump controller shall send the result of the check to the user panel}
  to: verdict
- merge: {kind: actor, name: User, requirement: IP-29, words: user}
  into: {kind: actor, name: Nurse, requirement: IP-07, words: nurse}
- merge: {kind: block, name: Alarm, requirement: IP-01, words: alarm unit}
  into: {kind: block, name: Alarm Unit, requirement: IP-01, words: alarm unit}
- retype: {kind: block, name: Drug Library Server, requirement: IP-06, words: Drug Library Server}
  to: actor
- change: {kind: transition, name: start key pressed, source: Paused, target: Infusing, owner: Volumetric Infusion Pump, requirement: IP-15, words: It goes back to Infusing when the start key is pressed}
  to: {guard: door closed}
- change: {kind: value, name: capacity, owner: Battery, detail: at least 48 Wh, requirement: IP-05, words: capacity of at least 48 Wh}
  to: {value: at least 50 Wh}
- change: {kind: message, name: limits, source: Drug Library Server, target: Pump Controller, owner: Dose check, detail: within 2 s, requirement: IP-22, words: returns the limits within 2 s}
  to: {limit: within 1 s}
- delete: {kind: constraint, name: 'shall be connected to the hospital''s Drug Library Server (DLS), which is not part of the pump', owner: Volumetric Infusion Pump, requirement: IP-06, words: 'shall be connected to the hospital''s Drug Library Server (DLS), which is not part of the pump'}
- delete: {kind: message, name: bubble larger than 50 µL, source: Air Detector, target: Pump Controller, owner: Bubble larger than 50 µL, requirement: IP-28, words: The air detector shall report any bubble larger than 50 µL to the pump controller}
- delete: {kind: constraint, name: with 12 mL of fluid, owner: Prime line, requirement: IP-24, words: with 12 mL of fluid}
- delete: {kind: association, source: Biomedical Technician, target: Export Event Log, requirement: IP-11, words: export the event log}
- add: block
  name: Door
  evidence: {requirement: IP-14, words: door, text: 'While in Standby, when the start key is pressed, the pump shall enter Infusing, provided that the door is closed.'}
- relate: composition
  source: {kind: block, name: Volumetric Infusion Pump, requirement: IP-01, words: pump}
  target: {kind: block, name: Power Key, requirement: IP-12, words: power key}
