<vehicles><vehicle name="a"><property name="b" value﻿="1"/></vehicle></vehicles>
