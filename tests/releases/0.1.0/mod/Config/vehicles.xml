<?xml version="1.0" encoding="UTF-8"?>
<configs>
  <append xpath="/vehicles">
    <vehicle name="vehicleBike">
      <property name="cameraDistance" value="4.2, 5.46"/>
      <property name="cameraTurnRate" value="0.11308, 0.19789"/>
      <property name="steerAngleMax" value="32"/>
      <property name="steerRate" value="160"/>
      <property name="steerCenteringRate" value="288"/>
      <property name="upAngleMax" value="55"/>
      <property name="upForce" value="1"/>
      <property name="tiltAngleMax" value="40"/>
      <property name="tiltUpForce" value="5"/>
      <property name="hopForce" value="3.285, 0.01"/>
      <property name="unstickForce" value="2"/>
      <property name="waterDrag_y_velScale_velMaxScale" value="0.4, 0.97629, 0.3"/>
      <property name="motorTorque_turbo" value="1265.8, 1578.1, 789.06, 789.06"/>
      <property name="velocityMax_turbo" value="27.778, 2.7778, 41.667, 4.4444"/>
      <property name="brakeTorque" value="571.14"/>
      <property name="hornSound" value="vehicleBike_horn"/>
      <property class="chassis">
        <property name="class" value="Chassis"/>
        <property name="paint" value="M"/>
      </property>
      <property class="engine">
        <property name="class" value="Engine"/>
        <property name="fuelKmPerL" value="3.3333"/>
        <property name="gear1" value="
          950, 5799.9,  -3233.3, 950, 950,  2989.8, 5557.4, 4024.4,
          ,,
          0, 5.1052,  1, 1,  0, 0, 0.2,  vehicleBike_950_lp,
          -0.22775, 3.7148,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1230_lp,
          -0.40363, 2.641,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1593_lp,
          -0.53946, 1.8117,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2063_lp,
          -0.64435, 1.1714,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2671_lp,
          -0.72535, 0.67681,  1, 1,  -0.02776, 0, 0.2,  vehicleBike_3459_lp,
          -0.7879, 0.29492,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_4479_lp,
          -0.83621, 0,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_5800_lp"/>
        <property name="gear2" value="
          950, 5799.9,  -3233.3, 950, 950,  1916.4, 5557.4, 4366.6,
          vehicleBike_shift,,
          0, 5.1052,  1, 1,  0, 0, 0.2,  vehicleBike_950_lp,
          -0.22775, 3.7148,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1230_lp,
          -0.40363, 2.641,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1593_lp,
          -0.53946, 1.8117,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2063_lp,
          -0.64435, 1.1714,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2671_lp,
          -0.72535, 0.67681,  1, 1,  -0.02776, 0, 0.2,  vehicleBike_3459_lp,
          -0.7879, 0.29492,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_4479_lp,
          -0.83621, 0,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_5800_lp"/>
        <property name="gear3" value="
          950, 5799.9,  -3233.3, 950, 950,  1488.6, 5557.4, 4547,
          vehicleBike_shift,,
          0, 5.1052,  1, 1,  0, 0, 0.2,  vehicleBike_950_lp,
          -0.22775, 3.7148,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1230_lp,
          -0.40363, 2.641,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1593_lp,
          -0.53946, 1.8117,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2063_lp,
          -0.64435, 1.1714,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2671_lp,
          -0.72535, 0.67681,  1, 1,  -0.02776, 0, 0.2,  vehicleBike_3459_lp,
          -0.7879, 0.29492,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_4479_lp,
          -0.83621, 0,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_5800_lp"/>
        <property name="gear4" value="
          950, 5799.9,  -3233.3, 950, 950,  1119.9, 5557.4, 4734.1,
          vehicleBike_shift,,
          0, 5.1052,  1, 1,  0, 0, 0.2,  vehicleBike_950_lp,
          -0.22775, 3.7148,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1230_lp,
          -0.40363, 2.641,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1593_lp,
          -0.53946, 1.8117,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2063_lp,
          -0.64435, 1.1714,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2671_lp,
          -0.72535, 0.67681,  1, 1,  -0.02776, 0, 0.2,  vehicleBike_3459_lp,
          -0.7879, 0.29492,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_4479_lp,
          -0.83621, 0,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_5800_lp"/>
        <property name="gear5" value="
          950, 5799.9,  -3233.3, 950, 950,  827.43, 9999, 9999,
          vehicleBike_shift,,
          0, 5.1052,  1, 1,  0, 0, 0.2,  vehicleBike_950_lp,
          -0.22775, 3.7148,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1230_lp,
          -0.40363, 2.641,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_1593_lp,
          -0.53946, 1.8117,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2063_lp,
          -0.64435, 1.1714,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_2671_lp,
          -0.72535, 0.67681,  1, 1,  -0.02776, 0, 0.2,  vehicleBike_3459_lp,
          -0.7879, 0.29492,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_4479_lp,
          -0.83621, 0,  1, 1,  -0.02775, 0, 0.2,  vehicleBike_5800_lp"/>
        <property name="sound_start" value="vehicleBike_start"/>
        <property name="sound_shut_off" value="vehicleBike_stop"/>
        <property name="sound_no_fuel_shut_off" value="vehicleBike_stop"/>
      </property>
      <property class="fuelTank">
        <property name="class" value="FuelTank"/>
        <property name="capacity" value="12"/>
      </property>
      <property class="headlight">
        <property name="class" value="Headlight"/>
        <property name="transform" value="M/Headlight"/>
        <property name="bright" value="0.375"/>
      </property>
      <property class="storage">
        <property name="class" value="Storage"/>
      </property>
      <property class="handlebars">
        <property name="class" value="Steering"/>
        <property name="transform" value="M/Steering"/>
        <property name="steerAngle" value="0, 32, 0"/>
        <property name="IKHandLPosition" value="-0.32, 0.944, -0.11"/>
        <property name="IKHandLRotation" value="39, 0, 0"/>
        <property name="IKHandRPosition" value="0.32, 0.944, -0.11"/>
        <property name="IKHandRRotation" value="39, 0, 0"/>
      </property>
      <property class="seat0">
        <property name="class" value="Seat"/>
        <property name="pose" value="30"/>
        <property name="position" value="0, 0.167, -0.457"/>
        <property name="rotation" value="15, 0, 0"/>
        <property name="exit" value="-0.811, 0, -0.4 ~ 0.811, 0, -0.4 ~ 0, 0, -1.5 ~ 0, 0, 1.465 ~ 0, 1.5, -0.25"/>
        <property name="IKFootLPosition" value="-0.255, 0.399, 0.278"/>
        <property name="IKFootLRotation" value="-6.9, -8, 2.1"/>
        <property name="IKFootRPosition" value="0.255, 0.399, 0.278"/>
        <property name="IKFootRRotation" value="-6.9, 8, -2.1"/>
      </property>
      <property class="seat1">
        <property name="class" value="Seat"/>
        <property name="pose" value="60"/>
        <property name="position" value="0, 0.217, -0.847"/>
        <property name="rotation" value="15, 0, 0"/>
        <property name="exit" value="-0.811, 0, -0.79 ~ 0.811, 0, -0.79 ~ 0, 0, -1.5 ~ 0, 0, 1.465 ~ 0, 1.5, -0.64"/>
        <property name="IKFootLPosition" value="-0.275, 0.485, 0.242"/>
        <property name="IKFootLRotation" value="-2.8, -9.8, 2.6"/>
        <property name="IKFootRPosition" value="0.275, 0.485, 0.242"/>
        <property name="IKFootRRotation" value="-2.8, 9.8, -2.6"/>
      </property>
      <property class="wheel0">
        <property name="steerTransform" value="Wheel0"/>
        <property name="tireTransform" value="Wheel0"/>
        <property name="tireSuspensionPercent" value="1"/>
        <property name="torqueScale_motor_brake" value="0, 1"/>
      </property>
      <property class="wheel1">
        <property name="tireTransform" value="Wheel1"/>
        <property name="tireSuspensionPercent" value="1"/>
        <property name="torqueScale_motor_brake" value="1, 0.42857"/>
      </property>
    </vehicle>
  </append>
</configs>
