<vehicle name="a">
  <property class="engine"><property name="class" value="Engine"/><property name="fuelKmPerL" value="65536"/></property>
  <property class="fuelTank"><property name="class" value="FuelTank"/><property name="capacity" value=".1"/></property>
</vehicle>
