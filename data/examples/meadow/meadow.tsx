<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Meadow" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="meadow.png" width="256" height="80"/>
 <tile id="4" probability="0.1"/>
 <tile id="5" probability="0.1"/>
 <tile id="6" probability="0.1"/>
 <tile id="7" probability="0.1"/>
 <tile id="8" probability="0.1"/>
 <tile id="9" probability="0.1"/>
 <tile id="10" probability="0.03"/>
 <tile id="11" probability="0.03"/>
 <tile id="12" probability="0.03"/>
 <tile id="13" probability="0.03"/>
 <tile id="14" probability="0.03"/>
 <tile id="15" probability="0.03"/>
 <wangsets>
  <wangset name="Meadow" type="corner" tile="0">
   <wangcolor name="Grass" color="#6cb84c" tile="0" probability="1"/>
   <wangcolor name="Dirt" color="#cfa266" tile="31" probability="1"/>
   <wangcolor name="Sand" color="#f0dca0" tile="47" probability="1"/>
   <wangcolor name="Water" color="#4aa0d4" tile="63" probability="1"/>
   <wangcolor name="Cobblestone" color="#aaa69f" tile="79" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="17" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="18" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="19" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="20" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="21" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="22" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="23" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="24" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="25" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="26" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="27" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="28" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="29" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="30" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="31" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="32" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="33" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="35" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="36" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="37" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="38" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="39" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="40" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="41" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="42" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="43" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="44" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="45" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="46" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="47" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="48" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="49" wangid="0,4,0,1,0,1,0,1"/>
   <wangtile tileid="50" wangid="0,1,0,4,0,1,0,1"/>
   <wangtile tileid="51" wangid="0,4,0,4,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,1,0,4,0,1"/>
   <wangtile tileid="53" wangid="0,4,0,1,0,4,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,4,0,4,0,1"/>
   <wangtile tileid="55" wangid="0,4,0,4,0,4,0,1"/>
   <wangtile tileid="56" wangid="0,1,0,1,0,1,0,4"/>
   <wangtile tileid="57" wangid="0,4,0,1,0,1,0,4"/>
   <wangtile tileid="58" wangid="0,1,0,4,0,1,0,4"/>
   <wangtile tileid="59" wangid="0,4,0,4,0,1,0,4"/>
   <wangtile tileid="60" wangid="0,1,0,1,0,4,0,4"/>
   <wangtile tileid="61" wangid="0,4,0,1,0,4,0,4"/>
   <wangtile tileid="62" wangid="0,1,0,4,0,4,0,4"/>
   <wangtile tileid="63" wangid="0,4,0,4,0,4,0,4"/>
   <wangtile tileid="64" wangid="0,5,0,5,0,5,0,5"/>
   <wangtile tileid="65" wangid="0,5,0,1,0,1,0,1"/>
   <wangtile tileid="66" wangid="0,1,0,5,0,1,0,1"/>
   <wangtile tileid="67" wangid="0,5,0,5,0,1,0,1"/>
   <wangtile tileid="68" wangid="0,1,0,1,0,5,0,1"/>
   <wangtile tileid="69" wangid="0,5,0,1,0,5,0,1"/>
   <wangtile tileid="70" wangid="0,1,0,5,0,5,0,1"/>
   <wangtile tileid="71" wangid="0,5,0,5,0,5,0,1"/>
   <wangtile tileid="72" wangid="0,1,0,1,0,1,0,5"/>
   <wangtile tileid="73" wangid="0,5,0,1,0,1,0,5"/>
   <wangtile tileid="74" wangid="0,1,0,5,0,1,0,5"/>
   <wangtile tileid="75" wangid="0,5,0,5,0,1,0,5"/>
   <wangtile tileid="76" wangid="0,1,0,1,0,5,0,5"/>
   <wangtile tileid="77" wangid="0,5,0,1,0,5,0,5"/>
   <wangtile tileid="78" wangid="0,1,0,5,0,5,0,5"/>
   <wangtile tileid="79" wangid="0,5,0,5,0,5,0,5"/>
  </wangset>
 </wangsets>
</tileset>
