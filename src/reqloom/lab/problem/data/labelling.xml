<View>
  <Relations>
    <Relation value="interface"/>
    <Relation value="requirements reference"/>
    <Relation value="requirements constraints"/>
  </Relations>
  <Labels name="label" toName="text">
    <Label value="Machine Domain" background="#0072B2"/>
    <Label value="Physical Device" background="#E69F00"/>
    <Label value="Environment Entity" background="#009E73"/>
    <Label value="Design Domain" background="#56B4E9"/>
    <Label value="Requirements" background="#CC79A7"/>
    <Label value="Shared Phenomena" background="#D55E00"/>
  </Labels>
  <Text name="text" value="$text" granularity="word"/>
</View>
